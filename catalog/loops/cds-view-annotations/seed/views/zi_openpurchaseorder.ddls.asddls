// Open purchase order items. Access is restricted by the role of the same name.
// The buyers' app adds its own annotations in a metadata extension.
@AbapCatalog.viewEnhancementCategory: [#NONE]
@Metadata.ignorePropagatedAnnotations: true
@Metadata.allowExtensions: 'X'
define view entity ZI_OpenPurchaseOrder
  as select from ekpo
{
  key ebeln as PurchaseOrder,
  key ebelp as PurchaseOrderItem,
      @EndUserText.label: 'Ordered material'
      matnr as Material,
      werks as Plant
}
where elikz = ''
